"""This process's place among those that `accelerate launch` or `torchrun` started."""

import os
from datetime import timedelta
from typing import Any

PATIENCE = timedelta(days=20)
"""How long a process waits for the others, such as while the first runs a teacher.

A launcher stops them all when one fails, so no shorter limit is needed.
"""


def launched() -> int:
    return int(os.environ.get("WORLD_SIZE", "1"))


def is_first() -> bool:
    return launched() == 1 or os.environ.get("RANK", "0") == "0"


def share_processors() -> bool:
    """Whether several processes must meet on processors, which Accelerate has to be told.

    Apple's GPUs have no way to exchange tensors between processes.
    """
    if launched() == 1:
        return False
    import torch

    accelerator = torch.accelerator.is_available() and torch.accelerator.current_accelerator()
    return not accelerator or accelerator.type == "mps"


def check_joined(count: int) -> None:
    if count != launched():
        raise ValueError(f"{launched()} processes were launched but Accelerate joined {count}")


class Processes:
    def __init__(self) -> None:
        self.count = launched()
        self.rank, self.device = 0, None
        self._state: Any = None
        if self.count > 1:
            from accelerate import PartialState

            self._state = PartialState(cpu=share_processors(), timeout=PATIENCE)
            check_joined(self._state.num_processes)
            self.rank, self.device = self._state.process_index, self._state.device

    def wait(self) -> None:
        if self._state is not None:
            self._state.wait_for_everyone()

    def finish(self) -> None:
        if self._state is not None:
            self._state.wait_for_everyone()
            self._state.destroy_process_group()
