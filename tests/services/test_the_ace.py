from tests.services.visitors import Visitor
from tests.serving import SHORT_LEASES, Server, wait_until


def test_the_aces_turn_survives_kill_9(tmp_path):
    with Server(tmp_path, **SHORT_LEASES) as server:
        me = Visitor(server.url).with_token()
        address = f"/games/{me.create('ace', 'ace')['id']}"
        wait_until(lambda: me.api(address).json()["seq"], 120)
        server.kill()
        server.start()
        reached = me.api(address).json()["seq"]
        assert wait_until(lambda: me.api(address).json()["seq"] > reached, 120)
