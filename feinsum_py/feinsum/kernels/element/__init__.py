"""The element family takes tiles of one long axis through all passes in one GPU kernel."""
