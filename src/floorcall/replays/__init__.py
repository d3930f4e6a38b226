"""Any finished hand, step by step, drawn from its facts and never decided again."""

from floorcall.replays.replay import Replay, Share, replay_of

__all__ = ["Replay", "Share", "replay_of"]
