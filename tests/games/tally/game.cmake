set(STOA_MEMORY_MIB 48) # so that a test soon fills its recording
