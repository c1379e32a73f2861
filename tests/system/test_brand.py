"""The site's colour and logo."""

import os
import re

import pytest

from harness import wire

SVG = '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'


@pytest.mark.parametrize(
    "written, colour, text",
    [
        ("#8C1515", "#8c1515", "#ffffff"),
        ('"#fc0"', "#ffcc00", "#000000"),
        # The two greys between which black overtakes white.
        ("#757575", "#757575", "#ffffff"),
        ("#767676", "#767676", "#000000"),
    ],
)
def test_the_colour_comes_with_the_text_that_stands_out_on_it(site, written, colour, text):
    site.configure(site={"colour": written})
    style = dict(re.findall(r"--q-([\w-]+): (#\w+)", site.serve().fetch("/site.css").text))
    assert (style["site"], style["on-site"]) == (colour, text)


@pytest.mark.parametrize("written", ["red", "8c1515", "#8c15", "#8c151500", "#fff} body {display: none", "#ggg"])
def test_anything_else_is_refused_as_a_colour(site, written):
    site.configure(site={"colour": written})
    assert "[site] colour" in site.run("usage", status=1).stderr


def test_a_site_needs_neither(site):
    service = site.serve()
    style = service.fetch("/site.css")
    assert (style.status, style.body) == (200, b"")
    assert service.json("me")["site"]["has_logo"] is False
    wire.assert_problem(service.fetch("/logo"), 404)


def test_a_logo_is_known_by_its_content_and_read_anew_each_time(site):
    site.configure(site={"logo": "logo.png"})
    service = site.serve()
    for content, media_type in (
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "image/png"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "image/jpeg"),
        (b"RIFF\x1a\0\0\0WEBPVP8L", "image/webp"),
        (SVG.encode(), "image/svg+xml"),
    ):
        site.write(content, "logo.png")
        reply = service.fetch("/logo")
        assert (reply.headers["content-type"], reply.body) == (media_type, content)
        policy = reply.headers["content-security-policy"].split("; ")
        assert {"default-src 'none'", "sandbox"} <= set(policy)


def test_a_logo_that_cannot_be_used_is_refused_with_the_cause(site):
    site.configure(site={"logo": "logo.svg"})
    service = site.serve()
    assert "No such file" in wire.assert_problem(service.fetch("/logo"), 404)
    for content, cause in (("", "not an SVG"), ("<html></html>", "not an SVG"), (SVG + " " * 2**20, "1024 KiB")):
        path = site.write(content, "logo.svg")
        assert cause in wire.assert_problem(service.fetch("/logo"), 404)
    path.unlink()
    os.mkfifo(path)
    assert "not a file" in wire.assert_problem(service.fetch("/logo"), 404)
    assert service.json("me")["site"]["has_logo"] is True
