"""Tell a student with several attempts which was marked, and flag answers left in the others."""

from dataclasses import replace

from helpers.language import _, speaking
from regression_course.grading.record.model import Submission, Total, minute
from regression_course.grading.results import Result


def with_the_marked_file_named(files: list[Submission], total: Total) -> list[Submission]:
    """Return one student's files, with what they and the instructor should know of the choice."""
    attempts = [(each, result) for each in files for result in each.results if result.attempted]
    counted = {r.sheet: (each, r) for each, r in attempts if (r.file, r.sheet) in total.counted}

    def told(file: Submission, result: Result) -> Result:
        if not (result.attempted and result.sheet in counted):
            return result
        marked = counted[result.sheet][0]
        others = [(e, r) for e, r in attempts if r.sheet == result.sheet and e.id != marked.id]
        if not others:
            return result
        with speaking(result.language):
            message = _("You handed in this sheet more than once. The file that counts is {file}.")
            preface, flags = [message.format(file=_as_they_know_it(marked))], [*result.flags]
            for other, theirs in others if file is marked else []:
                only = [
                    n for n, m in theirs.marks.items() if m.attempted > result.marks[n].attempted
                ]
                if answers := ", ".join(only):
                    flags.append(
                        f"has no answer to {answers}, but {other.file} has, and does not count"
                    )
                    message = _(
                        "These answers are only in {file}, which does not count: {answers}."
                    )
                    preface.append(message.format(file=_as_they_know_it(other), answers=answers))
        return replace(result, preface=preface, flags=flags)

    return [replace(each, results=[told(each, r) for r in each.results]) for each in files]


def _as_they_know_it(file: Submission) -> str:
    """Return a file's name without what the gradebook added, and its time if it has its own."""
    if not file.upload:
        return file.file
    name = file.file.split(file.upload.prefix, 1)[-1] if file.upload.prefix else file.file
    time = minute(file.upload.time) if file.upload.order else ""
    return name.lstrip("_/") + f" ({time})" * bool(time)
