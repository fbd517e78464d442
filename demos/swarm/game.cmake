set(STOA_MEMORY_MIB 512) # 500,000 motes need more than the default.
