"""Does the example search bot beat `standard` in at least 55% of 400 two-player games?

python benchmarks/search_strength.py [--games 400] [--jobs 1]
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

BOT = "examples.search_bot:choose"
TARGET = 0.55


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", default="400")
    parser.add_argument("--jobs", default="1", help="processes; 0 is one a core")
    parser.add_argument("--seed", default="benchmark")
    asked = parser.parse_args()
    command = [
        *(str(Path(sys.executable).with_name("shortorder")), "simulate", "souvlaki-wars", "--json"),
        *("--players", "2", "--bots", f"{BOT},standard"),
        *("--games", asked.games, "--jobs", asked.jobs, "--seed", asked.seed),
    ]
    report = json.loads(subprocess.check_output(command, cwd=Path(__file__).parent.parent))
    rate = report["win_rates"]["bot"][BOT]
    print(
        f"The search bot won {rate['wins']} of {rate['games']} games: {rate['rate']:.1%} "
        f"(95% interval {rate['low']:.1%} to {rate['high']:.1%}; target {TARGET:.0%}), "
        f"in {report['seconds']:.0f} s."
    )
    return 0 if rate["rate"] >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
