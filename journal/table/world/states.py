"""How a quest's state is said: a quest is done or failed, but a promise is kept or broken."""

from journal.messages import known


def state_key(kind: str, state: str) -> str:
    own = f"world.state.{kind}.{state}"
    return own if known(own) else f"world.state.{state}"
