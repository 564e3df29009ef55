"""The tags and filters with which any template, in any app, shows fixtures, results and ratings."""
