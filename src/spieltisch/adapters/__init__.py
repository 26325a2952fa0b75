"""The games for other libraries: `openspiel`, `pettingzoo` and `gymnasium`, with `tensors` for all."""
