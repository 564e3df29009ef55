"""A test server's middleware that makes pages note their errors, since WebKit's console cannot be read."""

from django.http import HttpResponse

COOKIE = "note-script-errors"
ADDRESS = "/note-script-errors.js"
SCRIPT = """
const noteError = (text) => (sessionStorage.scriptErrors = `${sessionStorage.scriptErrors ?? ""}${text}\\n`);
addEventListener("error", (event) => event.target.src && noteError(`Cannot load ${event.target.src}`), true);
addEventListener("error", ({ message, filename }) => noteError(`${message} in ${filename}`));
addEventListener("unhandledrejection", ({ reason }) => noteError(reason));
"""


def noting_script_errors(get_response):
    """For a visitor with `COOKIE`, each page first runs a script that lists errors in `sessionStorage`."""

    def middleware(request):
        if request.path == ADDRESS:
            return HttpResponse(SCRIPT, content_type="text/javascript")
        response = get_response(request)
        if COOKIE in request.COOKIES and response.get("Content-Type", "").startswith("text/html"):
            tag = f'<head><script src="{ADDRESS}"></script>'.encode()
            response.content = response.content.replace(b"<head>", tag, 1)
        return response

    return middleware
