"""Tags with which other apps' pages show altered ratings and measured balance."""
