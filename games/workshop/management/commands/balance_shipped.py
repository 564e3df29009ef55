import json
import os
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.workshop.balance import shipped
from games.workshop.balance.runs import quick_pilots
from rules.registry import RULESETS
from rules.simulation import Match, simulate


class Command(BaseCommand):
    help = "For developers: measure each shipped scenario that has changed, for the note on its page."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("rulesets", nargs="*", metavar="RULESET", help="measure all of these afresh")
        parser.add_argument("--games", type=int, default=200)
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)

    def handle(self, *args: Any, rulesets: list[str], games: int, jobs: int, **options: Any) -> None:
        found = {each["scenario"]: each for each in shipped.measurements().values()}
        for ruleset in (RULESETS[slug] for slug in rulesets or RULESETS):
            for slug, scenario in ruleset.scenarios().items():
                name, data = f"{ruleset.slug}/{slug}", ruleset.dump_scenario(scenario)
                if rulesets or shipped.digest(data) not in shipped.measurements():
                    pilot, seed = quick_pilots(ruleset)[0], options["seed"]
                    *_, tally = simulate(Match(ruleset.slug, data, (pilot, pilot), seed=seed), games, jobs)
                    found[name] = {
                        "scenario": name,
                        "digest": shipped.digest(data),
                        "pilot": pilot,
                        "seed": seed,
                        "tally": tally.as_json(),
                    }
                    lines = ",\n".join(json.dumps(found[each], ensure_ascii=False) for each in sorted(found))
                    shipped.FILE.write_text(f"[\n{lines}\n]\n", "utf-8")
                    self.stdout.write(f"{name}: {tally.share(0):.0%} to Blue")
