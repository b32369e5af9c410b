"""Self-play and the fit. They take long to compile, so one test checks them all, in one process."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from scripts.tuning import gradient
from scripts.tuning.fit import Fit
from scripts.tuning.floats import new_vectors
from scripts.tuning.games import UNSCORED, Games
from scripts.tuning.samples import extract
from scripts.tuning.self_play import self_play
from tests.support.machine import ROOT
from tests.support.network import opinion, state_for
from wuzi.engine import weights
from wuzi.engine.install import install_position
from wuzi.engine.kernel import Argument
from wuzi.engine.network import POLICY_SCALE
from wuzi.engine.state import CHANNELS, point_of
from wuzi.engine.terms import SCALE, Position
from wuzi.rules import Board, Color, Rule

pytestmark = pytest.mark.slow


def shipped_rows():
    rows = new_vectors(gradient.ROWS)
    rows[:] = np.concatenate([weights.load().tables[name].reshape(-1, CHANNELS) for name in weights.TABLES])
    return rows


def each_position(played):
    """Every scored position, with its game cut down so that it is the only one."""
    for number, game in enumerate(played.games):
        one = played.only(np.arange(len(played.games)) == number)
        now = Position(Board(int(game["size"])), Color.BLACK, list(Rule)[game["rule"]])
        for ply, move in enumerate(one.moves):
            moves = one.moves.copy()
            moves["score"][np.arange(len(moves)) != ply] = UNSCORED
            if len((samples := extract(Games(one.games, moves))).positions):
                yield now, samples
            now = now.after(point_of(int(move["cell"])))


def check_that_the_quantized_network_agrees_with_the_trained_one(played):
    rows, layers, states = shipped_rows(), gradient.Layers.new(), {rule: state_for(rule) for rule in Rule}
    value_errors, policy_errors = [], []
    for now, (positions, points, windows) in each_position(played):
        (sample,) = positions
        score = SCALE * gradient.forward(sample, points, windows, rows, layers)
        listed = np.flatnonzero(points["is_listed"][: sample["points"]])
        install_position(states[now.rule], now)
        value, *policy = opinion(Argument(states[now.rule]), points["cell"][listed].tolist(), sample["level"])
        value_errors.append(abs(value - score))
        policy_errors += list(abs(policy - POLICY_SCALE * layers.policy[listed]))
    assert len(value_errors) > 300
    # Four units of score are half a point of winning chance.
    assert np.mean(value_errors) < 4
    assert max(value_errors) < 25
    assert np.mean(policy_errors) < 4
    assert max(policy_errors) < 25


def check_the_gradient_against_small_changes(samples):
    rows, batch, scratch = shipped_rows(), np.arange(200), (gradient.Layers.new(), gradient.Layers.new())

    def loss(changed, slopes):
        value, policy = gradient.add_gradient(batch, samples, changed, slopes, *scratch)
        return value + gradient.POLICY_SHARE * policy

    loss(rows, slopes := new_vectors(gradient.ROWS))
    for name, start, end in zip(weights.TABLES, gradient.STARTS, gradient.STARTS[1:], strict=False):
        step = np.zeros_like(rows)
        step[start:end] = 0.01 * slopes[start:end] / np.linalg.norm(slopes[start:end])
        change = loss(rows + step, new_vectors(gradient.ROWS)) - loss(rows - step, new_vectors(gradient.ROWS))
        assert change / 2 == pytest.approx((step * slopes).sum(), rel=0.1), name


def check_that_a_fit_learns_and_can_be_interrupted(played, unseen, folder):
    whole, interrupted, resumed = Fit(jobs=2), Fit(jobs=2), Fit(jobs=2)
    before = whole.losses(unseen)
    assert list(whole.train(played, 12, 0.02)) == list(range(1, 13))
    assert all(np.array(whole.losses(unseen)) < 0.9 * np.array(before))

    interrupted.save(folder / "fit.npz", next(interrupted.train(played, 12, 0.02)))
    list(resumed.train(played, 12, 0.02, resumed.restore(folder / "fit.npz")))
    assert np.array_equal(resumed.rows, whole.rows)

    replace(weights.load(), tables=whole.tables()).save(folder)
    assert len(self_play(weights.load(folder), 0, 20, 50).games) == 20


def test_games_become_weights_that_the_engine_computes_as_the_fit_did(tmp_path):
    few, many = self_play(weights.load(), 1, 20, 300), self_play(weights.load(), 2, 200, 100)
    assert set(few.games["rule"]) == {0, 1, 2, 3}
    many.save(tmp_path / "games.npz")

    check_that_the_quantized_network_agrees_with_the_trained_one(few)
    check_the_gradient_against_small_changes(extract(few))
    check_that_a_fit_learns_and_can_be_interrupted(Games.load(tmp_path / "games.npz"), extract(few), tmp_path)


@pytest.mark.parametrize("command", ["new {0}", "knobs {0} {0} 1", "calibrate {0} {0}"])
def test_no_command_writes_over_weights_that_it_did_not_begin(tmp_path, command):
    weights.load().save(tmp_path)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    words = [word.format(tmp_path) for word in command.split()]
    result = subprocess.run(
        [sys.executable, ROOT / "scripts/tune.py", *words], capture_output=True, text=True
    )
    assert (result.returncode, "already" in result.stderr) == (2, True)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
