"""Cells that spell a date -> timestamps, at the clock time that is written."""

import pandas as pd

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
# Japan's eras, by name or initial, each with the year before its first.
ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "r": 2018, "h": 1988, "s": 1925}
YEAR = rf"(?:\d{{4}}|(?:{'|'.join(ERAS)})(?:\d\d?|元))"
SHORT_FIRST = r"(\d{1,2})[-/.](\d{1,2})[-/.](\d{4}|\d\d?)"  # which part is which?
ZONE = r" ?(?:z|utc|gmt|jst|(?:gmt|utc)?[+-]\d\d?(?::?\d\d)?)"
CLOCK = r"\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?"
HALF_DAY = "(?:am|pm|午前|午後)"
DAY_SPELLINGS = (
    rf"{YEAR}[-/.年] ?\d{{1,2}}[-/.月] ?\d{{1,2}}日?(?: ?\(.{{1,3}}\))?",
    r"\d{1,2}[-/.]\d{1,2}[-/.](?:\d{4}|\d\d)|\d\d/\d{1,2}/\d",
    rf"\d{{1,2}}[- ]{MONTH}[- ]\d{{2,4}}|{MONTH} \d{{1,2}},? \d{{4}}",
    r"(?:19|20)\d\d(?:[-/](?:0?[1-9]|1[0-2])|[- ]?q[1-4])",
    rf"{YEAR}年 ?\d{{1,2}}月|{MONTH}[- ]\d{{4}}",
)
DATE = (
    rf"(?:{'|'.join(DAY_SPELLINGS)})"
    rf"(?:,?[ t]+(?:{HALF_DAY} ?)?{CLOCK}(?: ?{HALF_DAY})?(?:{ZONE})?)?"
)
DIGITS_ONLY = r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"  # such as 20240325
SERIAL = r"[2-6]\d{4}(?:\.\d+)?"  # a spreadsheet's count of days, from 1954 to 2091
DATE_ORDERS = ("dmy", "mdy", "ymd")
CLEARLY_SHORTER = 3  # times


def from_serials(texts: pd.Series) -> pd.Series:
    days = pd.to_datetime(texts.astype(float), unit="D", origin="1899-12-30")
    return days.dt.round("s").dt.strftime("%Y-%m-%d %H:%M:%S")


def possible_orders(texts: pd.Series) -> list[str]:
    """The orders of day, month and year that suit a column. More than one is a question."""
    parts = texts.str.extract(f"^{SHORT_FIRST}").dropna().drop_duplicates()
    read = {order: in_order(parts, order) for order in DATE_ORDERS}
    most = max(days.count() for days in read.values())
    spans = {order: d.max() - d.min() for order, d in read.items() if d.count() == most > 0}
    if "ymd" in spans and len(spans) > 1:
        # Days that are taken for years scatter a table over decades.
        others = min(span for order, span in spans.items() if order != "ymd")
        if spans["ymd"] < others / CLEARLY_SHORTER:
            return ["ymd"]
        if others < spans["ymd"] / CLEARLY_SHORTER:
            del spans["ymd"]
    return list({tuple(read[order].dropna()): order for order in spans}.values())


def in_order(parts: pd.DataFrame, order: str) -> pd.Series:
    year, month, day = (parts[order.index(letter)] for letter in "ymd")
    written = year + "-" + month + "-" + day
    long, short = (pd.to_datetime(written, format=f"%{y}-%m-%d", errors="coerce") for y in "Yy")
    return long.where(year.str.len() == 4, short)


def timestamps(texts: pd.Series, order: str) -> pd.Series:
    """`order` applies only to dates that do not begin with a year of four digits."""
    parts = texts.str.extract(f"^{SHORT_FIRST}(.*)")
    iso = in_order(parts, order).dt.strftime("%Y-%m-%d").astype("str") + parts[3]
    texts = texts.where(parts[0].isna(), iso)
    for era, before in ERAS.items():
        years = texts.str.extract(rf"^{era}(\d+|元)(.*)")
        number = years[0].replace("元", "1").astype(float) + before
        texts = texts.where(number.isna(), number.astype("Int64").astype("str") + years[1])
    for pattern, replacement in (
        (rf"(:\d\d(?:\.\d+)?(?: ?{HALF_DAY})?){ZONE}$", r"\1"),
        (r"(午前|午後) ?(\d.*)", r"\2 \1"),
        ("午前", "am"),
        ("午後", "pm"),
        (r"月$|日| ?\(.*\)", ""),
        (r"[年月] ?", "-"),
    ):
        texts = texts.str.replace(pattern, replacement, regex=True)
    return pd.to_datetime(texts.str.upper(), format="mixed", errors="coerce")
