"""Each term against a case worked out by hand."""

from math import log

import pytest
import torch

from ceteris_trainer.listener.losses import advantages, clipped_loss, divergence, entropy, surprise, value_loss


def logs(*chances):
    return torch.tensor(chances).log()


def test_an_advantage_sums_the_discounted_errors_of_the_values():
    # The errors are 0 + .9 * .2 - .5 = -.32, then .2 + .9 * .4 - .2 = .36, then 1 - .4 = .6.
    # Each turn discounts by .45.
    expected = [-0.32 + 0.45 * 0.63, 0.36 + 0.45 * 0.6, 0.6]
    assert advantages([0, 0.2, 1], [0.5, 0.2, 0.4], 0.9, 0.5) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("ratio", "advantage", "loss", "slope"),
    [(1.1, 2, -2.2, -2.2), (1.5, 2, -2.4, 0), (0.5, 2, -1, -1), (0.5, -2, 1.6, 0), (1.5, -2, 3, 3)],
)
def test_a_ratio_stops_paying_once_it_has_moved_past_the_clip_in_its_favour(ratio, advantage, loss, slope):
    new = logs(0.4 * ratio).requires_grad_()
    computed = clipped_loss(new, logs(0.4), torch.tensor(float(advantage)), 0.2)
    computed.backward()
    assert (computed.item(), new.grad.item()) == pytest.approx((loss, slope), abs=1e-5)


def test_surprise_is_minus_the_log_of_the_wanted_chance():
    assert surprise(logs([0.5, 0.25, 0.25], [0.1, 0.1, 0.8]), [1, 2]).tolist() == pytest.approx([log(4), log(1.25)])


def test_the_divergence_is_from_the_base_and_not_to_it():
    assert divergence(logs(0.5, 0.5), logs(0.25, 0.75)).item() == pytest.approx(log(2) / 2 + log(2 / 3) / 2)


def test_entropy():
    assert entropy(logs(0.5, 0.25, 0.25)).item() == pytest.approx(1.5 * log(2))


def test_the_value_loss_is_half_the_squared_error():
    assert value_loss(torch.tensor(0.2), torch.tensor(1.0)).item() == pytest.approx(0.32)
