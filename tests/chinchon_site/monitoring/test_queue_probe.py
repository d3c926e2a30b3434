import pytest
from django.core.cache import cache

from chinchon_site.monitoring import queue_probe
from chinchon_site.monitoring.health import parts_down
from sockets.outages import sentence_for


@pytest.fixture(autouse=True)
def _no_calls_left_over():
    yield
    cache.clear()


def call_both():
    for queue in queue_probe.QUEUES:
        queue_probe.note_probe(queue)


def test_a_queue_is_named_from_its_first_unanswered_call_until_it_answers(clock):
    call_both()
    clock.run(15, step=3)
    assert parts_down() == []
    call_both()
    clock.run(1)
    assert parts_down() == ["computers"]
    clock.run(105, step=3)
    assert parts_down() == ["computers", "rankings"]
    queue_probe.note_answer("celery")
    assert parts_down() == ["rankings"]
    assert "Rankings and reviews" in sentence_for(parts_down())


def test_a_stalled_sweep_is_named_alone(clock):
    call_both()
    clock.run(200, step=100, sweeping=False)
    assert parts_down() == ["sweep"]
