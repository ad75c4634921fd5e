<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/deltagrind/Deltagrind/suite">
    <file>suite-page.ui</file>
  </gresource>
</gresources>
