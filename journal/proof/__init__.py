"""The hash chain and the verifiable dice, as docs/format.md specifies them."""
