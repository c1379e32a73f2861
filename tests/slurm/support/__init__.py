"""The lab, and the collector as the tests run it."""
