<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/deltagrind/Deltagrind/comparison">
    <file>event-picker.ui</file>
  </gresource>
</gresources>
