"""Terminal, PNG and HTML: they draw results and search nothing."""
