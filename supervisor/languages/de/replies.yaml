# Written by a language model, and not reviewed by a native speaker.
confirm: Soll ich das ausführen? (ja/nein)
