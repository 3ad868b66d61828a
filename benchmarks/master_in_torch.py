"""What PyTorch would cost `master`'s training: python -m benchmarks.master_in_torch

It needs `pip install torch`. Only the networks' passes are swapped, so the rest is the same code.
"""

from threading import Barrier
from unittest.mock import patch

import torch

from badugi.master import passes
from badugi.master.inputs import RAMPS, TRAITS
from badugi.master.model import FAMILIES
from badugi.master.network import Activations, StageNetwork
from benchmarks.master import training_rate

OF, START, END = torch.from_numpy(RAMPS).T
graphs = {}


def run(network, inputs, chances, *, values=True):
    """Only a pass with `values` is learned from."""
    net = StageNetwork(*(torch.from_numpy(it).requires_grad_(values) for it in network))
    heads, shapes = len(net.base) if values else net.moves, len(net.shapes)
    columns = heads * (shapes + TRAITS)
    traits = torch.from_numpy(chances).index_select(1, OF.long())
    traits.sub_(START[:, None]).div_((END - START)[:, None]).clamp_(0, 1)
    first = torch.addmm(net.first_bias, torch.from_numpy(inputs), net.first).relu_()
    second = torch.addmm(net.second_bias, first, net.second).relu_()
    amounts = torch.addmm(net.last_bias[:columns], second, net.last[:, :columns])
    of_shapes, of_traits = amounts.view(len(inputs), heads, -1).split((shapes, TRAITS), 2)
    outputs = torch.baddbmm(of_shapes @ net.shapes + net.base[:heads], of_traits, traits)
    done = Activations(*(it.detach().numpy() for it in (first, second, amounts, outputs)))
    if values:
        graphs[id(done.outputs)] = outputs, net
    return done


def gradient(network, lessons, slopes):
    outputs, net = graphs.pop(id(lessons.outputs))
    found = torch.autograd.grad(outputs, net, torch.from_numpy(slopes))
    return StageNetwork(*(it.numpy() for it in found))


if __name__ == "__main__":
    torch.set_num_threads(1)
    for family in FAMILIES:
        ours = training_rate(family, Barrier(1))
        with patch.multiple(passes, run=run, gradient=gradient):
            theirs = training_rate(family, Barrier(1))
        print(f"{family}: {theirs:,.0f} decisions a second, {theirs / ours:.2f} of our {ours:,.0f}")
