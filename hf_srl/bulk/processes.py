"""This process's place among those that `accelerate launch` or `torchrun` started."""

import os
from typing import Any

import torch


class Processes:
    def __init__(self) -> None:
        self.count = int(os.environ.get("WORLD_SIZE", "1"))
        self.rank, self.device = 0, None
        self._state: Any = None
        if self.count > 1:
            from accelerate import PartialState

            self._state = PartialState(cpu=not torch.accelerator.is_available())
            if self._state.num_processes != self.count:
                raise ValueError(
                    f"{self.count} processes were launched but {self._state.num_processes} joined"
                )
            self.rank, self.device = self._state.process_index, self._state.device

    def wait(self) -> None:
        if self._state is not None:
            self._state.wait_for_everyone()

    def finish(self) -> None:
        if self._state is not None:
            self._state.wait_for_everyone()
            self._state.destroy_process_group()
