set(STOA_MEMORY_MIB 2048) # The search goes past the largest swarm that the demo offers.
