"""The PDF. Only this package needs the extra `print`."""
