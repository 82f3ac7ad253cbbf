"""Note which library functions, and which of their own, a student's function calls."""

import inspect
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import FrameType
from typing import Any

LIBRARIES = ("numpy", "scipy", "pandas", "sklearn", "statsmodels", "helpers")


@contextmanager
def noting_calls(
    library_calls: list[tuple[str, str]], own_calls: list[str], namespace: Mapping[str, Any]
) -> Iterator[None]:
    """Fill the two lists with what runs inside the block.

    `library_calls` gets a (library, function or class) pair. `own_calls` gets the name of each
    function that is defined in `namespace`, which holds the student's global variables.
    """
    own = {
        value.__code__: name
        for name, value in namespace.items()
        if inspect.isfunction(value) and value.__globals__ is namespace
    }
    importing: FrameType | None = None

    def note(frame: FrameType, event: str, _argument: object) -> None:
        nonlocal importing
        # Importing a library runs much of it, and none of that is the student's use of it.
        if importing is not None:
            if event == "return" and frame is importing:
                importing = None
        elif event == "call" and frame.f_code.co_name == "<module>":
            importing = frame
        elif event == "call":
            name = own.get(frame.f_code) if frame.f_globals is namespace else None
            if name and name not in own_calls:
                own_calls.append(name)
            module = str(frame.f_globals.get("__name__"))
            library = module.partition(".")[0]
            call = (library, frame.f_code.co_qualname.partition(".")[0])
            is_check_itself = module.startswith(__package__)
            if library in LIBRARIES and not is_check_itself and call not in library_calls:
                library_calls.append(call)

    earlier = sys.getprofile()
    sys.setprofile(note)
    try:
        yield
    finally:
        sys.setprofile(earlier)
