"""Those who serve a request: the direct path, a model agent, or an agent deployed elsewhere."""
