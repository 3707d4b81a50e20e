"""What is entered in a form reaches the server only when it is sent. The browser keeps it."""

import streamlit as st


def keep_draft(name: str, version: str = "") -> None:
    """For the field of the form that is open. A draft of another `version` is not restored.

    browser/drafts.js does the work, under the record's key `draft.<name>`.
    """
    st.html(f'<span data-draft="{name}" data-version="{version}"></span>')
