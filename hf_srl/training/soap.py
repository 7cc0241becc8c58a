"""The SOAP optimizer (Vyas et al. 2024), with a state that safetensors can hold."""

from typing import Any

import torch
from pytorch_optimizer import SOAP

STEPS_PER_BASIS, WIDEST_ROTATED_SIDE = 20, 400
"""A basis costs the cube of its side, so bases are seldom renewed, and wide sides get none."""
BY_SIDE = ("GG", "Q")


class Soap(SOAP):
    """The library keeps lists and numbers in a weight's state, and the step in its group."""

    def __init__(self, groups: list[dict[str, Any]], betas: tuple[float, float], eps: float):
        super().__init__(
            groups,
            betas=betas,
            eps=eps,
            precondition_frequency=STEPS_PER_BASIS,
            max_precondition_dim=WIDEST_ROTATED_SIDE,
        )

    def update_pre_conditioner(self, grad: Any, state: Any, *args: Any, **options: Any) -> None:
        """A resumed run rounds as an unbroken one only if its bases have the same layout."""
        super().update_pre_conditioner(grad, state, *args, **options)
        state["Q"] = [torch.as_tensor(basis).contiguous() for basis in state["Q"]]

    def state_dict(self) -> dict[str, Any]:
        whole = super().state_dict()
        for index, moments in whole["state"].items():
            sides = {f"{k}/{side}": m for k in BY_SIDE for side, m in enumerate(moments[k])}
            named = {**moments, **sides, "step": self.param_groups[0]["step"]}
            whole["state"][index] = {
                name: torch.as_tensor(value, dtype=torch.float32).contiguous()
                for name, value in named.items()
                if name not in BY_SIDE
            }
        return whole

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        super().load_state_dict(state_dict)
        for group in self.param_groups:
            for weight in group["params"]:
                if moments := self.state.get(weight):
                    group["step"] = int(moments.pop("step"))
                    moments["precondition_frequency"] = STEPS_PER_BASIS
                    moments["shampoo_beta"] = group["betas"][1]
                    for key in BY_SIDE:
                        moments[key] = [moments.pop(f"{key}/{n}") for n in range(weight.ndim)]
