"""Everything that goes on the drive. What can be worked out on the laptop is worked out here."""
