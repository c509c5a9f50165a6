"""What the tests share: the product in this process, real servers on loopback, and a scripted model."""
