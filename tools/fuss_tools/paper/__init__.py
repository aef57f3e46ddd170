"""The paper game, drawn as a PDF from the same boards and art as the handheld."""
