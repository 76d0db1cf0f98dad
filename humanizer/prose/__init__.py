"""What the editor, the validators and the detector all need to know about English text."""
