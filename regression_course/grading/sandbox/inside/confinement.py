"""Have the operating system confine this process, and all that it starts, for good.

nono drives Landlock on Linux, and Seatbelt on macOS. On Linux, seccomp closes what Landlock leaves.
"""

import errno
import os
import sys
from pathlib import Path

LIBRARIES = ["nono_py", "pyseccomp"] if sys.platform == "linux" else ["nono_py"]

# Landlock lets UDP and socket files through and, in older kernels, truncate too.
REFUSED = ["socket", "io_uring_setup", "truncate", "tkill", "pidfd_send_signal"]
# Landlock keeps signals in only from Linux 6.12. These take a process as their first argument.
ONLY_ON_ITSELF = ["kill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo"]
# These report success and do nothing, so that copying a file or starting a program still works.
IGNORED: list[str | int] = [
    *("setsid", "setpgid"),  # everything stays in the one process group, which we can end
    *("chmod", "fchmod", "fchmodat", "chown", "fchown", "lchown", "fchownat"),
    *("utime", "utimes", "futimesat", "utimensat"),
    *("setxattr", "lsetxattr", "fsetxattr", "removexattr", "lremovexattr", "fremovexattr"),
    *(452, 463, 466),  # fchmodat2, setxattrat, removexattrat: too new to be known by name
]


def confine(readable: list[Path], scratch: Path) -> None:
    """Let this process read only `readable`, write only in `scratch`, and use no network."""
    import nono_py
    from nono_py import AccessMode

    allowed = nono_py.CapabilitySet()
    for path in [*readable, Path("/proc/self")]:
        if path.is_dir():
            allowed.allow_path(str(path), AccessMode.READ)
        elif path.exists():
            allowed.allow_file(str(path), AccessMode.READ)
    allowed.allow_path(str(scratch), AccessMode.READ_WRITE)
    allowed.allow_file(os.devnull, AccessMode.READ_WRITE)
    allowed.block_network()
    nono_py.apply(allowed)
    if sys.platform == "linux":
        _filter_system_calls()

    try:
        os.listdir(scratch.parent)
    except PermissionError:
        return
    raise RuntimeError("the system accepted the rules, but does not enforce them")


def _filter_system_calls() -> None:
    """Block the system calls that Landlock does not cover, with seccomp."""
    import pyseccomp as seccomp

    rules, refuse = seccomp.SyscallFilter(seccomp.ALLOW), seccomp.ERRNO(errno.EPERM)
    for call in REFUSED:
        rules.add_rule(refuse, call)
    for call in ONLY_ON_ITSELF:
        rules.add_rule(refuse, call, seccomp.Arg(0, seccomp.NE, os.getpid()))
    for ignored in IGNORED:
        rules.add_rule(seccomp.ERRNO(0), ignored)
    rules.load()
