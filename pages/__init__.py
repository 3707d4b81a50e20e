"""The pages, and what they are made of."""

from pages.runtime.process import configure

configure()
