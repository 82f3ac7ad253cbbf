"""Each drill's answer, found in another way: by a library, by simulation, or from its words.

Each lesson has a module, with a function for each drill. The function gets the drill's inputs as
attributes, along with `plot`, `options` and the finished `version`. For a calculation or a choice,
it returns the answer. For a written question, it returns a list of the words and numbers that the
model answer must contain. It may also assert what must hold in every version.
"""

from importlib import import_module


def answer_to(drill, inputs):
    return getattr(import_module(f"{__name__}.lesson_{drill.lesson:02}"), drill.name)(inputs)
