"""Ocho Rojo: flip an Uno card each, and drink for the primes."""
