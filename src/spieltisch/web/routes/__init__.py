"""The handlers of the pages, the sockets and the JSON interface."""
