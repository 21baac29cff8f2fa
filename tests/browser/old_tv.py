"""A TV of 2022, whose Chrome 85 lacks some methods, and drops the CSS that it does not know."""

import re

from tests.browser.phone import HOST

_NEWER = [
    r"(?<=\d)(?=dvh)",
    r"(?<=:)(?=(?:has|is|where)\(|focus-visible)",
    r"(?<=:)(?=not\([^()]*[,>])",  # It takes only one simple selector.
    r"(?<=\s)(?=(?:inset|(?:margin|padding)-(?:block|inline)|container-type):)",
    r"(?<=@)(?=container)",
]
_WITHOUT_NEWER_METHODS = """
  for (const name of ["at", "findLast", "findLastIndex", "toSorted", "toReversed", "with"])
    delete Array.prototype[name];
  delete Element.prototype.replaceChildren;
  delete Object.hasOwn;
  delete AbortSignal.timeout;
  delete window.structuredClone;
  CSS.supports = () => false;
  for (const { prototype } of [Document, Element])
    for (const name of ["querySelector", "querySelectorAll"]) {
      const find = prototype[name];
      prototype[name] = function (selector) {
        return find.call(this, selector.replace(/:(is|has)\\(/, ":x$1("));
      };
    }
"""


def old_tv(new_phone):
    """Each newer word of a style sheet is misspelt, so that this browser drops it too."""
    tv = new_phone(viewport={"width": 1920, "height": 1080})

    def as_it_is_understood(route):
        reply = route.fetch(url=route.request.url.replace(HOST, "127.0.0.1"))
        route.fulfill(body=re.sub("|".join(_NEWER), "x", reply.text()), content_type="text/css")

    tv.context.route("**/*.css", as_it_is_understood)
    tv.context.add_init_script(_WITHOUT_NEWER_METHODS)
    return tv
