"""Run the `shortorder` command with Pancakes registered."""

from domain.registry import RULESETS
from tests.domain.games.pancakes import PANCAKES

if __name__ == "__main__":
    RULESETS[PANCAKES.id] = PANCAKES

    from shortorder.cli import main  # It reads the registry as it loads.

    main()
