"""What a task's process does. It never imports Qt."""

import pickle
import traceback
from pathlib import Path
from typing import NamedTuple

from treeview.errors import TreeviewError
from treeview.parallel import ClusterError, cluster
from treeview.processes import Channel


class Ended(NamedTuple):
    problem: str = ""
    details: str = ""


def perform(channel: Channel, order: Path) -> None:
    """The order is the window's own call, from a private temporary folder, and never a user's file."""
    try:
        work, arguments, scheduler = pickle.loads(order.read_bytes())
        with cluster(scheduler):
            for result in work(*arguments):
                channel.send(result)
    except ClusterError as error:
        channel.send(Ended(f"The cluster chosen in Tools › Cluster cannot be used: {error}"))
    except TreeviewError as error:
        channel.send(Ended(str(error)))
    except Exception as error:
        channel.send(Ended(f"Treeview has run into a fault of its own: {error}", traceback.format_exc()))
    else:
        channel.send(Ended())
