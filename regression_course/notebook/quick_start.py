"""Start a kernel without its debugger, which is a third of the start-up and which we never use."""

from typing import Any

LAUNCHER = "ipykernel_launcher"
WITHOUT_DEBUGGER = (
    "import runpy, sys; sys.modules['debugpy'] = None; "
    f"runpy.run_module('{LAUNCHER}', run_name='__main__', alter_sys=True)"
)


def without_debugger(manager_class: Any) -> Any:
    """Return a subclass of one of Jupyter's kernel managers that starts such kernels."""

    class Manager(manager_class):
        def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
            command: list[str] = super().format_kernel_cmd(extra_arguments)
            if LAUNCHER in command:
                at = command.index(LAUNCHER)
                command[at - 1 : at + 1] = ["-c", WITHOUT_DEBUGGER]  # in place of -m LAUNCHER
            return command

    return Manager
