"""The collector's command line, which needs no Slurm."""

import re

import pytest


def test_it_names_its_options_and_the_slurm_it_was_built_for(site, program):
    assert all(option in site.execute([program, "--help"]).stdout for option in ("--since", "--deadline", "--config"))
    assert re.fullmatch(r"quipu-collect \S+, built for Slurm \d\d\.\d\d\n", site.execute([program, "--version"]).stdout)


@pytest.mark.parametrize(
    "argument, words",
    [
        ("--since=yesterday", "write it as 2023-10-27"),
        ("--since=2199-01-01", "is still to come"),
        ("--deadline=0", "is not a number of seconds"),
        ("--sinse=2024-01-01", "--sinse"),
        ("2024-01-01", "is no option"),
    ],
)
def test_wrong_usage_is_refused(argument, words, site, program):
    assert words in site.execute([program, "--config", site.config, argument], status=2).stderr
