set(STOA_MEMORY_MIB 512) # 200,000 birds need more than the default.
