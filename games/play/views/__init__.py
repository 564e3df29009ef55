"""The pages of play. A view reads the request, calls one function in another folder, and renders."""
