"""English numbers in Czech spelling."""

import re

DECIMAL = re.compile(r"[-+]?\d+(,\d{3})*(\.\d+)?")
ORDINAL = re.compile(r"(\d+)(?:st|nd|rd|th)")


def czech_number(form: str) -> str:
    """*3.5* → *3,5*, *1,200* → *1 200*, *2nd* → *2.* Anything else stays as it is."""
    if ordinal := ORDINAL.fullmatch(form):
        return f"{ordinal[1]}."
    return form.replace(",", " ").replace(".", ",") if DECIMAL.fullmatch(form) else form
