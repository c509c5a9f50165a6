"""Puts the parts of learning together."""

from supervisor.app.built import Built
from supervisor.app.host import Host
from supervisor.learning.examples import Examples
from supervisor.learning.names import Names
from supervisor.learning.offers import Offers
from supervisor.learning.retraining import Retrainer
from supervisor.learning.service import Learning
from supervisor.learning.stand_ins import StandIns
from supervisor.learning.teacher import Teacher
from supervisor.store.records import Records
from supervisor.understanding.scene import Readers


def learning_of(host: Host, built: Built, records: Records, readers: Readers) -> Learning:
    stand_ins = StandIns(Names(built.workspace, built.chains, host.encoder), readers.values.quantities)
    teacher = Teacher(built.workspace, readers.router, readers.values, stand_ins)
    retrainer = Retrainer(host.settings, built.workspace, records, host.retrainings)
    return Learning(Examples(records, teacher), Offers(records, teacher), retrainer)
