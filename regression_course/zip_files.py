"""Pack files into a zip file, for a handout, a quiz package or the website."""

import io
import zipfile

from helpers._course.shared.update import Files


def zipped(files: Files, comment: bytes = b"") -> bytes:
    """Return the content of a zip file. It has no dates, so the same files give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.comment = comment
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o100644 << 16  # an ordinary file, which anyone may read
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
