"""The paper doll's art: small 3D models, posed and then drawn as pixel art."""
