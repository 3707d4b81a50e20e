"""A learner with no browser, who speaks Streamlit's protocol over a websocket."""

import asyncio
import hashlib
import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode
from uuid import uuid4

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

from ensemble_core.settings import STEPS


class Learner:
    def __init__(self, url, slug=""):
        self.url, self.slug = url, "" if slug == "home" else slug
        self.sliders, self.buttons, self.values = {}, {}, {}
        self.cached = {}  # large messages that a browser would keep, and not be sent again
        self.five = None
        self.query, self.page_hash, self.errors, self.bytes = "", "", 0, 0
        self.files, self.uploaders, self.texts, self.figures = {}, [], [], []

    async def __aenter__(self):
        address = self.url.replace("http", "ws") + "/_stcore/stream"
        self.socket = await connect(address, max_size=None, ping_interval=None, open_timeout=120)
        return self

    async def __aexit__(self, *_):
        self.socket.transport.abort()

    async def open(self, **parameters):
        self.query, self.values = urlencode(parameters), {}
        return await self.run()

    def go_to(self, slug):
        self.slug = "" if slug == "home" else slug
        self.page_hash, self.values, self.sliders = "", {}, {}

    async def ask(self, **parameters):
        """Follow a link, and do not wait for the page."""
        self.query, self.values = urlencode(parameters), {}
        await self.send()

    async def ends_within(self, seconds):
        try:
            return bool(await asyncio.wait_for(self.receive(), seconds))
        except TimeoutError:
            return False

    def says(self, words):
        return any(words in text for text in self.texts)

    async def upload(self, data, which=0):
        """As a browser does: put the file on the server, and name it to the uploader."""
        file_id, token = uuid4().hex, {"_streamlit_xsrf": uuid4().hex}
        await asyncio.to_thread(
            requests.put,
            f"{self.url}/_stcore/upload_file/{self.session}/{file_id}",
            files={"file": ("table.csv", data)},
            cookies=token,
            headers={"X-Xsrftoken": token["_streamlit_xsrf"]},
        )
        self.files[which] = state = WidgetState(id=self.uploaders[which])
        state.file_uploader_state_value.uploaded_file_info.add(file_id=file_id)
        return await self.run()

    async def run(self, pressed=None, typed=None, moved=None):
        """Returns the seconds that the run took, and a digest of its figures and pictures."""
        began = time.perf_counter()
        await self.send(pressed, typed, moved)
        digest = await self.receive()
        return time.perf_counter() - began, digest

    async def send(self, pressed=None, typed=None, moved=None):
        request = BackMsg()
        state = request.rerun_script
        state.page_name, state.page_script_hash, state.query_string = (
            self.slug,
            self.page_hash,
            self.query,
        )
        state.cached_message_hashes.extend(list(self.cached)[-40:])
        for name, label in self.values.items():
            state.widget_states.widgets.add(
                id=self.sliders[name].id
            ).string_array_value.data.append(label)
        if moved:
            move = {"id": uuid4().hex, "place": self.five["place"], "values": moved}
            state.widget_states.widgets.add(
                id=f"$$STREAMLIT_INTERNAL_KEY_{self.five['id']}__events",
                json_trigger_value=json.dumps([{"event": "move", "value": move}]),
            )
        if pressed:
            state.widget_states.widgets.append(
                WidgetState(id=self.buttons[pressed], trigger_value=True)
            )
        state.widget_states.widgets.extend(self.files.values())
        if typed:
            state.widget_states.widgets.add(id=self.text_area, string_value=typed)
        await self.socket.send(request.SerializeToString())

    async def receive(self):
        shown = {}
        async for frame in self.socket:
            self.bytes += len(frame)
            message = ForwardMsg.FromString(frame)
            place = tuple(message.metadata.delta_path)
            if message.ref_hash:
                message = self.cached.pop(message.ref_hash)
            if message.metadata.cacheable:
                self.cached[message.hash] = message
            kind = message.WhichOneof("type")
            if kind == "delta":
                shown[place] = self.note(message.delta.new_element)
            elif kind == "new_session":
                self.session = message.new_session.initialize.session_id
                shown, self.uploaders, self.texts, self.figures = {}, [], [], []
            elif kind == "navigation":
                self.page_hash = message.navigation.page_script_hash
            elif kind == "page_info_changed":
                self.query = message.page_info_changed.query_string
            elif (
                kind == "script_finished"
                and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                break
        self.cached = dict(list(self.cached.items())[-60:])
        return hashlib.sha256(b"".join(shown[place] for place in sorted(shown))).hexdigest()

    def note(self, element):
        kind = element.WhichOneof("type")
        self.errors += kind == "exception"
        self.texts += filter(None, [element.text.body, element.alert.body, element.markdown.body])
        self.figures += filter(None, [element.metric.body])
        if kind == "bidi_component" and element.bidi_component.component_name == "sliders":
            self.five = json.loads(element.bidi_component.json) | {"id": element.bidi_component.id}
        if kind == "slider":  # the plain page has Streamlit's own
            for name in STEPS:
                if element.slider.label == name:
                    self.sliders[name] = slider = element.slider
                    self.values.setdefault(
                        name, (slider.raw_value or [slider.options[int(slider.default[0])]])[0]
                    )
        if kind == "file_uploader":
            self.uploaders.append(element.file_uploader.id)
        if kind == "text_area":
            self.text_area = element.text_area.id
        if kind == "button":
            self.buttons[element.button.label] = element.button.id
        if kind == "vega_lite_chart":
            return b"".join(data.data.data for data in element.vega_lite_chart.datasets)
        if kind == "bidi_component" and element.bidi_component.component_name == "stage":
            return json.dumps(json.loads(element.bidi_component.json) | {"view": None}).encode()
        return element.metric.body.encode()

    async def move(self, rng):
        """One step, either way, on any enabled slider."""
        if self.five:
            slider = rng.choice([each for each in self.five["sliders"] if each["values"]])
            return await self.run(
                moved={slider["name"]: beside(slider["values"], slider["at"], rng)}
            )
        name = rng.choice(sorted(self.sliders))
        steps = list(self.sliders[name].options)
        self.values[name] = beside(steps, steps.index(self.values[name]), rng)
        return await self.run()


def beside(steps, at, rng):
    return steps[rng.choice([to for to in (at - 1, at + 1) if 0 <= to < len(steps)])]


def in_a_thread(coroutine):
    """Playwright may hold the event loop of the thread that runs the tests."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


async def study(url, slug, seed, seconds, pauses=(1, 3)):
    """Move a slider some seconds after each answer. Returns the learner and the moves."""
    rng, moves = random.Random(seed), []
    await asyncio.sleep(rng.uniform(0, pauses[1]))
    async with Learner(url, slug) as learner:
        end = time.perf_counter() + seconds
        await learner.open(at="lab")
        while await asyncio.sleep(rng.uniform(*pauses), True) and time.perf_counter() < end:
            taken, digest = await learner.move(rng)
            moves.append((taken, slug, learner.query, digest))
    return learner, moves
