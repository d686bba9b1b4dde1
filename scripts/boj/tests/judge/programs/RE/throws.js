// says: RangeError: on purpose
throw new RangeError("on purpose");
