"""E-mail addresses: confirming, correcting and changing one, and sending mail to it."""
