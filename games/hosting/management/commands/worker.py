import asyncio
import signal
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from games.due.work import KINDS
from games.due.worker import work_forever
from games.hosting.starting_up import check_redis, migrate
from games.play.live import pushes


class Command(BaseCommand):
    help = "Do due work, such as computer turns, deadlines, mail and balance runs, and serve no pages."

    def handle(self, *args: Any, **options: Any) -> None:
        check_redis()
        migrate()
        if not settings.REDIS_URL:
            self.stderr.write(
                "Without REDIS_URL, pages learn of this worker's moves only by their heartbeat."
            )
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            asyncio.run(self.work())
        self.stdout.write("Stopped.")

    async def work(self) -> None:
        pushes.send_on(asyncio.get_running_loop())
        kinds = [each for each in KINDS.values() if not each.by_servers]
        self.stdout.write(f"Working on: {', '.join(each.kind for each in kinds)}")
        self.stdout.flush()
        await work_forever(kinds)
