"""`python -m tests.toy.manage serve` runs the site with Tail Chase as a sixth game.

The processes in which computer pilots think import the main module again, so they have the game too.
"""

from jetduel_site.cli import main
from tests.toy.registration import add_the_toy

add_the_toy("jetduel_site.settings")

if __name__ == "__main__":
    main()
