"""As much of a browser as it takes to follow a printed link."""

from http.cookies import SimpleCookie

from . import courier, wire


class Browser:
    def __init__(self, link):
        self.link = link
        self.cookie = None

    def fetch(self, path, cookies=(), host=None, headers=()):
        headers = [*headers, "Cookie: " + "; ".join(cookies)] if cookies else headers
        request = wire.request(path, headers=headers, host=host or self.link.netloc)
        return wire.parse(courier.exchange(("127.0.0.1", self.link.port), request))

    def follow_link(self, **how):
        reply = self.fetch(f"{self.link.path}?{self.link.query}", **how)
        if "set-cookie" in reply.headers:
            (self.cookie,) = SimpleCookie(reply.headers["set-cookie"]).values()
        return reply

    @property
    def base(self):
        return self.cookie["path"].rstrip("/")

    def get(self, resource, cookies=(), host=None, headers=(), **parameters):
        path = wire.target(f"{self.base}/api/v1/{resource}", parameters)
        return self.fetch(path, [f"{self.cookie.key}={self.cookie.value}", *cookies], host, headers)
