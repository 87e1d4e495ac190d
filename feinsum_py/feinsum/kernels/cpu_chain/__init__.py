"""The CPU chain family takes tiles of one long axis through a chain, in the cache."""
